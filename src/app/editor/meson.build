editor_deps = [app_common_dep, dependency('gtksourceview-5', version: '>= 5.6')]

editor_dep = declare_dependency(
  link_whole: static_library(
    'editor',
    'commenting.c',
    'document.c',
    'editor.c',
    'find-bar.c',
    'indenter.c',
    'line-bar.c',
    'marks.c',
    'messages.c',
    'page.c',
    'saving.c',
    'stand-in.c',
    'syntax.c',
    gnome.compile_resources('editor-resources', 'editor.gresource.xml', c_name: 'editor'),
    dependencies: editor_deps,
  ),
  dependencies: [editor_deps, build_ui_dep],
)

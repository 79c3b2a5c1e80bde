# Each page is a template, filled in from a program's --help or from a page of docs/.
pages = {'opcl.5': files('../../docs/experiments.md')}
if meson.can_run_host_binaries()
  foreach command : commands
    pages += {command.name() + '.1': command}
  endforeach
endif

make_man_page = find_program('../../build-aux/make_man_page.py')
man_pages = []
foreach page, source : pages
  man_pages += custom_target(
    input: [page + '.in', source],
    output: page,
    command: [make_man_page, meson.project_version(), '@INPUT@', '@OUTPUT@'],
    install: true,
    install_dir: get_option('mandir') / 'man' + page.split('.')[1],
  )
endforeach

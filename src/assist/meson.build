# libclang has no pkg-config file. Debian and Ubuntu give each version a prefix of its own; others use /usr.
assist_dep = dependency('', required: false)
clang_prefixes = []
if not get_option('assist').disabled()
  foreach age : range(27)
    clang_prefixes += '/usr/lib/llvm-@0@'.format(40 - age)
  endforeach
  clang_prefixes += ['/usr/local', '/usr']
endif

foreach prefix : clang_prefixes
  if not fs.exists(prefix / 'include/clang-c/Index.h')
    continue
  endif
  clang_args = prefix == '/usr' ? [] : ['-isystem', prefix / 'include']
  libclang = cc.find_library('clang', dirs: [prefix / 'lib', prefix / 'lib64'], required: false)
  clang_api = cc.get_define('CINDEX_VERSION_MINOR', prefix: '#include <clang-c/Index.h>', args: clang_args)
  # Clang 14 has version 62 of the interface.
  if libclang.found() and clang_api.version_compare('>= 62')
    assist_dep = declare_dependency(
      sources: files(
        'builtins.c',
        'completion.c',
        'diagnostics.c',
        'glossary.c',
        'hover.c',
        'layout.c',
        'main.c',
        'places.c',
        'rewrite/accesses.c',
        'rewrite/arithmetic.c',
        'rewrite/built-ins.c',
        'rewrite/calls.c',
        'rewrite/emitter.c',
        'rewrite/functions.c',
        'rewrite/lvalue.c',
        'rewrite/masking.c',
        'rewrite/preprocessed.c',
        'rewrite/preprocessor.c',
        'rewrite/program.c',
        'rewrite/rewrite.c',
        'rewrite/statements.c',
        'rewrite/tree.c',
        'rewrite/types.c',
        'rewrite/values.c',
        'signatures.c',
        'spelling.c',
        'suggestions.c',
        'unit.c',
      ),
      compile_args: clang_args + ['-DCLANG_PREFIX="@0@"'.format(prefix)],
      dependencies: [protocol_dep, engine_text_dep, libclang],
    )
    break
  endif
endforeach

get_option('assist').require(assist_dep.found(), error_message: 'libclang 14 or later was not found')
summary('Errors as you type, and completion (libclang)', assist_dep.found(), bool_yn: true)

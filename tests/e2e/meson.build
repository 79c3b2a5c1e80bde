# Debian's Python has the modules that these tests need; one that comes earlier on the PATH may not.
python = find_program('/usr/bin/python3', 'python3')

foreach folder : ['cli', 'install'] + (get_option('app') ? ['window'] : [])
  if fs.is_dir(folder)
    test(
      folder,
      python,
      args: ['-B', '-m', 'pytest', '--numprocesses=auto', '--maxprocesses=4', meson.current_source_dir() / folder],
      env: test_env,
      depends: [programs, fakes, man_pages, desktop_data, translations],
      suite: 'e2e',
      is_parallel: false,
      timeout: 1200,
    )
  endif
endforeach

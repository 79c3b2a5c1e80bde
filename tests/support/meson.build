if get_option('b_sanitize') != 'none'
  add_test_setup(
    'sanitized',
    is_default: true,
    timeout_multiplier: 3,
    env: {
      # A kernel's wild write must end its worker with the signal, as it does for a user. Drivers mix their allocators.
      'ASAN_OPTIONS': 'handle_segv=0:handle_sigbus=0:handle_sigfpe=0:allocator_may_return_null=1:'
      + 'alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:intercept_tls_get_addr=0:'
      # NAME.asan is for the program NAME. The app's leaves the verdict to the end-to-end tests' sandbox.
      + 'include_if_exists="@0@/%b.asan"'.format(meson.current_source_dir()),
      'LSAN_OPTIONS': 'print_suppressions=0:suppressions="@0@"'.format(meson.current_source_dir() / 'leaks.supp'),
      'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
      'G_SLICE': 'always-malloc',
    },
  )
endif

alias_target('bench-programs', executable('bare-host', 'bare-host.c', dependencies: [common_dep, opencl_dep]))

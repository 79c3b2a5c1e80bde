install_subdir('examples', install_dir: pkgdatadir / 'kernels')

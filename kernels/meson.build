install_subdir('examples', install_dir: pkgdatadir / 'kernels')
install_subdir('lessons', install_dir: pkgdatadir / 'kernels')
install_subdir('templates', install_dir: pkgdatadir / 'kernels')

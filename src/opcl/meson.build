attributes_dep = declare_dependency(dependencies: common_dep)
libopcl_dep = declare_dependency(dependencies: [common_dep, opencl_dep])

<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/templates">
    <file>c.template</file>
    <file>cpp.template</file>
    <file>opcl.template</file>
    <file>python.template</file>
  </gresource>
</gresources>

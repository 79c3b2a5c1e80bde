<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/run">
    <file>expression.cl</file>
  </gresource>
</gresources>

<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/run">
    <file>expression.cl</file>
    <file>macro-probe.cl</file>
    <file>type-probe.cl</file>
  </gresource>
</gresources>

<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl">
    <file>run/expression.cl</file>
    <file>run/macro-probe.cl</file>
    <file>build/type-probe.cl</file>
  </gresource>
</gresources>

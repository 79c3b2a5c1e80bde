<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/bench">
    <file>common.cl</file>
    <file>compute.cl</file>
    <file>memory.cl</file>
  </gresource>
</gresources>

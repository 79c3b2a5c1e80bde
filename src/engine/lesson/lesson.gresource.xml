<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/lesson">
    <file>prelude.cl</file>
  </gresource>
</gresources>

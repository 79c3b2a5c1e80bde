<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/worker">
    <file>checksum.cl</file>
  </gresource>
</gresources>

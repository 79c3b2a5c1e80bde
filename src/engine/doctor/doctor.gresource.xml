<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/doctor">
    <file>probe.cl</file>
    <file>probe.opcl</file>
  </gresource>
</gresources>

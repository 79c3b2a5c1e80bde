<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/Studio/build">
    <file>all-devices.ui</file>
    <file>host-code.ui</file>
    <file>kernel-page.ui</file>
    <file alias="languages/ptx.lang">ptx.lang</file>
    <file>settings.ui</file>
    <file>text-page.ui</file>
  </gresource>
</gresources>

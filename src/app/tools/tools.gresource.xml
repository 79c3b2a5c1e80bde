<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/Studio/tools">
    <file>entry-row.ui</file>
    <file>tools-window.ui</file>
    <file>tools.css</file>
  </gresource>
</gresources>

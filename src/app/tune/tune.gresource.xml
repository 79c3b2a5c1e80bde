<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/Studio/tune">
    <file>heat-map.ui</file>
    <file>trial-table.ui</file>
    <file>tune-form.ui</file>
    <file>tune-window.ui</file>
  </gresource>
</gresources>

<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/Studio/machines">
    <file>device-chooser.ui</file>
    <file>machine-bar.ui</file>
    <file>machine-form.ui</file>
    <file>machine-row.ui</file>
    <file>machines-window.ui</file>
    <file>machines.css</file>
  </gresource>
</gresources>

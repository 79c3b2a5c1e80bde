<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/Studio/measure">
    <file>measure-window.ui</file>
    <file>peak-panel.ui</file>
  </gresource>
</gresources>

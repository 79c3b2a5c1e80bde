<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/Studio/run">
    <file>field.ui</file>
    <file>live/live-panel.ui</file>
    <file>live/slider-row.ui</file>
    <file>name-prompt.ui</file>
    <file>run-panel.ui</file>
    <file>status.ui</file>
    <file>run.css</file>
  </gresource>
</gresources>

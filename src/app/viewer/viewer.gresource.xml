<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/Studio/viewer">
    <file>canvas-view.ui</file>
    <file>charts.css</file>
    <file>histogram-view.ui</file>
    <file>image-options.ui</file>
    <file>image-view.ui</file>
    <file>plot-view.ui</file>
    <file>slice-button.ui</file>
    <file>table-controls.ui</file>
    <file>table-view.ui</file>
    <file>viewer.css</file>
    <file>viewer.ui</file>
    <file>zoom-controls.ui</file>
  </gresource>
</gresources>

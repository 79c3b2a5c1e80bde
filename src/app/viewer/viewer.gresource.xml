<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/Studio/viewer">
    <file>image-controls.ui</file>
    <file>image-view.ui</file>
    <file>slice-button.ui</file>
    <file>table-controls.ui</file>
    <file>table-view.ui</file>
    <file>viewer.css</file>
    <file>viewer.ui</file>
  </gresource>
</gresources>

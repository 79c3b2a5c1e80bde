<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/Studio">
    <file>commands/shortcuts-window.css</file>
    <file>commands/shortcuts-window.ui</file>
    <file>device-chooser.ui</file>
    <file>window.ui</file>
  </gresource>
  <gresource prefix="/org/opcl/Studio/icons/scalable/apps">
    <file>org.opcl.Studio.svg</file>
  </gresource>
</gresources>

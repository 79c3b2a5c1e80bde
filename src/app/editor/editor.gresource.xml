<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/Studio/editor">
    <file>editor.ui</file>
    <file>error.svg</file>
    <file>find-bar.ui</file>
    <file>line-bar.ui</file>
    <file>messages.ui</file>
    <file>page.ui</file>
    <file>editor.css</file>
    <file>warning.svg</file>
  </gresource>
</gresources>

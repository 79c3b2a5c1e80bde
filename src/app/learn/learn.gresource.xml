<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/Studio/learn">
    <file>learn-view.ui</file>
    <file>learn.css</file>
    <file>lesson-page.ui</file>
    <file>range-panel.ui</file>
    <file>teach-window.ui</file>
  </gresource>
</gresources>

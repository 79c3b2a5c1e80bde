<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/Studio/compare">
    <file>compare-window.ui</file>
    <file>expectation-bar.ui</file>
    <file>expectations.ui</file>
  </gresource>
</gresources>

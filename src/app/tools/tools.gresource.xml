<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/Studio/tools">
    <file>attribute-page.ui</file>
    <file>bench-page.ui</file>
    <file>compare-page.ui</file>
    <file>doctor-page.ui</file>
    <file>entry-list.ui</file>
    <file>entry-row.ui</file>
    <file>problem-card.ui</file>
    <file>summary-card.ui</file>
    <file>tools-window.ui</file>
    <file>tools.css</file>
  </gresource>
</gresources>

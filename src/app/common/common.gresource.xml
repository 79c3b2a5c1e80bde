<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/Studio/common">
    <file>markdown.css</file>
  </gresource>
</gresources>

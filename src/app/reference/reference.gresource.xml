<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/Studio/reference">
    <file>reference-window.ui</file>
    <file>aparapi.md</file>
    <file>c.md</file>
    <file>cpp.md</file>
    <file>csharp.md</file>
    <file>cuda.md</file>
    <file>exercises.md</file>
    <file>javacl.md</file>
    <file>jocl.md</file>
    <file>pyopencl.md</file>
    <file>versions.md</file>
  </gresource>
</gresources>

<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/Studio">
    <file>commands/shortcuts-window.css</file>
    <file>commands/shortcuts-window.ui</file>
    <file>device-chooser.ui</file>
    <file>gallery.css</file>
    <file>gallery.ui</file>
    <file>thumbnails/colour-table.png</file>
    <file>thumbnails/copy.png</file>
    <file>thumbnails/filters.png</file>
    <file>thumbnails/histogram.png</file>
    <file>thumbnails/julia.png</file>
    <file>thumbnails/life.png</file>
    <file>thumbnails/mandelbrot.png</file>
    <file>thumbnails/matmul.png</file>
    <file>thumbnails/n-body.png</file>
    <file>thumbnails/pi.png</file>
    <file>thumbnails/prefix-sum.png</file>
    <file>thumbnails/ray-marcher.png</file>
    <file>thumbnails/reduction.png</file>
    <file>thumbnails/transpose.png</file>
    <file>thumbnails/vector-add.png</file>
    <file>window.ui</file>
  </gresource>
  <gresource prefix="/org/opcl/Studio/icons/scalable/apps">
    <file>org.opcl.Studio.svg</file>
  </gresource>
</gresources>

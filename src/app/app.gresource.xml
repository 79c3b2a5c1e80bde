<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl/Studio">
    <file>commands/shortcuts-window.css</file>
    <file>commands/shortcuts-window.ui</file>
    <file>widgets/markdown.css</file>
    <file>examples/gallery.css</file>
    <file>examples/gallery.ui</file>
    <file>examples/thumbnails/colour-table.png</file>
    <file>examples/thumbnails/copy.png</file>
    <file>examples/thumbnails/filters.png</file>
    <file>examples/thumbnails/histogram.png</file>
    <file>examples/thumbnails/julia.png</file>
    <file>examples/thumbnails/life.png</file>
    <file>examples/thumbnails/mandelbrot.png</file>
    <file>examples/thumbnails/matmul.png</file>
    <file>examples/thumbnails/n-body.png</file>
    <file>examples/thumbnails/pi.png</file>
    <file>examples/thumbnails/prefix-sum.png</file>
    <file>examples/thumbnails/ray-marcher.png</file>
    <file>examples/thumbnails/reduction.png</file>
    <file>examples/thumbnails/transpose.png</file>
    <file>examples/thumbnails/vector-add.png</file>
    <file>style.css</file>
    <file>testing/test-window.ui</file>
    <file>window/window.ui</file>
  </gresource>
  <gresource prefix="/org/opcl/Studio/icons/scalable/apps">
    <file>org.opcl.Studio.svg</file>
  </gresource>
</gresources>

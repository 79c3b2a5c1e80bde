<?xml version="1.0" encoding="UTF-8"?>
<!-- Comments and line numbers have a contrast of at least 4.5 to 1. -->
<style-scheme id="opcl-light" name="opcl-light" parent-scheme="Adwaita" version="1.0">
  <style name="def:comment" foreground="#68666d"/>
  <style name="line-numbers" foreground="#727076"/>
</style-scheme>

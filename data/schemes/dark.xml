<?xml version="1.0" encoding="UTF-8"?>
<!-- Comments and line numbers have a contrast of at least 4.5 to 1. -->
<style-scheme id="opcl-dark" name="opcl-dark" parent-scheme="Adwaita-dark" version="1.0">
  <style name="def:comment" foreground="#a3a2a6"/>
  <style name="line-numbers" foreground="#98979b"/>
</style-scheme>

<?xml version="1.0" encoding="UTF-8"?>
<!-- All text has a contrast of at least 7 to 1. -->
<style-scheme id="opcl-light-contrast" name="opcl-light-contrast" parent-scheme="Adwaita" version="1.0">
  <style name="text" foreground="#000000" background="#ffffff"/>
  <style name="cursor" foreground="#000000"/>
  <style name="current-line" background="#f2f2f2"/>
  <style name="line-numbers" foreground="#4a484f" background="#ffffff"/>
  <style name="current-line-number" foreground="#000000" background="#f2f2f2"/>
  <style name="def:comment" foreground="#4a484f" italic="true"/>
  <style name="def:doc-comment-element" foreground="#4a484f"/>
  <style name="def:base-n-integer" foreground="#363e9c"/>
  <style name="def:boolean" foreground="#363e9c"/>
  <style name="def:constant" foreground="#363e9c"/>
  <style name="def:decimal" foreground="#363e9c"/>
  <style name="def:floating-point" foreground="#363e9c"/>
  <style name="def:number" foreground="#363e9c"/>
  <style name="c:printf" foreground="#363e9c"/>
  <style name="def:statement" foreground="#862f00" bold="true"/>
  <style name="def:preprocessor" foreground="#862f00"/>
  <style name="def:type" foreground="#0b5656" bold="true"/>
  <style name="c:type-keyword" foreground="#0b5656" bold="true"/>
  <style name="c:storage-class" foreground="#0b5656" bold="true"/>
  <style name="def:string" foreground="#0b5656"/>
  <style name="def:function" foreground="#12468a"/>
  <style name="def:identifier" foreground="#12468a"/>
  <style name="def:special-char" foreground="#9a1420"/>
</style-scheme>

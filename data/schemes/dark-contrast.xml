<?xml version="1.0" encoding="UTF-8"?>
<!-- All text has a contrast of at least 7 to 1. -->
<style-scheme id="opcl-dark-contrast" name="opcl-dark-contrast" parent-scheme="Adwaita-dark" version="1.0">
  <style name="text" foreground="#ffffff" background="#121212"/>
  <style name="cursor" foreground="#ffffff"/>
  <style name="current-line" background="#262626"/>
  <style name="line-numbers" foreground="#c0bfbc" background="#121212"/>
  <style name="current-line-number" foreground="#ffffff" background="#262626"/>
  <style name="def:comment" foreground="#c0bfbc" italic="true"/>
  <style name="def:doc-comment-element" foreground="#c0bfbc"/>
  <style name="def:base-n-integer" foreground="#b4bdf0"/>
  <style name="def:boolean" foreground="#b4bdf0"/>
  <style name="def:constant" foreground="#b4bdf0"/>
  <style name="def:decimal" foreground="#b4bdf0"/>
  <style name="def:floating-point" foreground="#b4bdf0"/>
  <style name="def:number" foreground="#b4bdf0"/>
  <style name="c:printf" foreground="#b4bdf0"/>
  <style name="def:statement" foreground="#ffbe6f" bold="true"/>
  <style name="def:preprocessor" foreground="#ffa866"/>
  <style name="def:type" foreground="#93ddc2" bold="true"/>
  <style name="c:type-keyword" foreground="#93ddc2" bold="true"/>
  <style name="c:storage-class" foreground="#93ddc2" bold="true"/>
  <style name="def:string" foreground="#93ddc2"/>
  <style name="def:function" foreground="#99c1f1"/>
  <style name="def:identifier" foreground="#99c1f1"/>
  <style name="def:special-char" foreground="#ffa199"/>
</style-scheme>

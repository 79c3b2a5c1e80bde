<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="opcl-studio">
  <schema id="org.opcl.Studio" path="/org/opcl/Studio/">
    <key name="device" type="s">
      <default>''</default>
      <summary>The id of the chosen device, or nothing for the default</summary>
    </key>
    <key name="time-limit" type="i">
      <range min="0"/>
      <default>60</default>
      <summary>The seconds after which a run is stopped, or 0 for never</summary>
    </key>
    <key name="window-width" type="i">
      <default>1280</default>
      <summary>The width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <default>720</default>
      <summary>The height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
  </schema>
</schemalist>

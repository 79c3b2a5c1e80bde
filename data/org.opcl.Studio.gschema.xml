<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="opcl-studio">
  <schema id="org.opcl.Studio" path="/org/opcl/Studio/">
    <key name="device" type="s">
      <default>''</default>
      <summary>The id of the chosen device, a machine’s name and a colon for its best one, or nothing for the default</summary>
    </key>
    <key name="machines" type="a(ssss)">
      <default>[]</default>
      <summary>The other machines: the name, host, launcher and path of opcl of each</summary>
    </key>
    <key name="time-limit" type="i">
      <range min="0"/>
      <default>60</default>
      <summary>The seconds after which a run is stopped, or 0 for never</summary>
    </key>
    <key name="check-bounds" type="b">
      <default>true</default>
      <summary>Whether each run is followed by a check of its bounds</summary>
    </key>
    <key name="recent-files" type="as">
      <default>[]</default>
      <summary>The URIs of the files that were in front last, newest first</summary>
    </key>
    <key name="style" type="s">
      <choices><choice value="system"/><choice value="light"/><choice value="dark"/></choices>
      <default>'system'</default>
      <summary>Whether the windows are light or dark</summary>
    </key>
    <key name="font" type="s">
      <default>''</default>
      <summary>The family of the editor’s font, or nothing for the system’s</summary>
    </key>
    <key name="indent" type="i">
      <range min="-1" max="8"/>
      <default>0</default>
      <summary>The spaces of one indent; -1 for a tab, or 0 to follow the file</summary>
    </key>
    <key name="zoom" type="i">
      <range min="50" max="300"/>
      <default>100</default>
      <summary>The size of the editor’s text, in percent</summary>
    </key>
    <key name="editor-width" type="d">
      <range min="0" max="1"/>
      <default>0.42</default>
      <summary>The editor’s share of the window’s width</summary>
    </key>
    <key name="editor-stacked" type="d">
      <range min="0" max="1"/>
      <default>0.35</default>
      <summary>The editor’s share of the height of a window that is too narrow for two columns</summary>
    </key>
    <key name="editor-height" type="d">
      <range min="0" max="1"/>
      <default>0.78</default>
      <summary>The editor’s share of the height that it has with the messages</summary>
    </key>
    <key name="learn" type="b">
      <default>false</default>
      <summary>Whether the course is shown beside the editor</summary>
    </key>
    <key name="course-begun" type="b">
      <default>false</default>
      <summary>Whether a lesson has ever been opened</summary>
    </key>
    <key name="lessons-passed" type="as">
      <default>[]</default>
      <summary>The ids of the lessons that have been passed</summary>
    </key>
    <key name="lesson-hints" type="a{sv}">
      <default>{}</default>
      <summary>How many hints are shown, by the lesson’s id</summary>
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

<node>
  <!--
    What the engine may ask of opcl-assist. Each call has a "program": the files' paths and texts, the sources before the headers;
    the number of sources, which are compiled apart; the compiler's arguments that describe the device; and those that
    come from the user.
    A place is a line and a column in characters, from 1, and a span is two places. The numbers of kinds are those of
    protocol/assist-kinds.h.
  -->
  <interface name="org.opcl.Assist">
    <!--
      Each problem is its kind, path, place, span, message and edits. Notes follow the problem that they belong to.
    -->
    <method name="Diagnose">
      <arg name="program" type="(a(ayay)uaayaay)" direction="in"/>
      <arg name="problems" type="a(uay(uu)(uuuu)sa((uuuu)s))" direction="out"/>
    </method>

    <!--
      Answered during another call too. There are thousands of items, so they are packed: a byte for the kind, then
      the name and the detail, each with a zero after it.
    -->
    <method name="Complete">
      <arg name="program" type="(a(ayay)uaayaay)" direction="in"/>
      <arg name="place" type="(ayuu)" direction="in"/>
      <arg name="items" type="ay" direction="out"/>
    </method>

    <method name="Hover">
      <arg name="program" type="(a(ayay)uaayaay)" direction="in"/>
      <arg name="place" type="(ayuu)" direction="in"/>
      <arg name="span" type="(uuuu)" direction="out"/>
      <arg name="signature" type="s" direction="out"/>
      <arg name="explanation" type="s" direction="out"/>
      <arg name="layout" type="s" direction="out"/>
    </method>

    <!-- The path is empty where there is no definition. -->
    <method name="Define">
      <arg name="program" type="(a(ayay)uaayaay)" direction="in"/>
      <arg name="place" type="(ayuu)" direction="in"/>
      <arg name="definition" type="(ayuu)" direction="out"/>
    </method>

    <!--
      A kernel is its name, the place of its source, and its parameters. Each has "name" s,
      "type" s (without the star), "address" s, "pointer" b, "const" b, "object" u and
      "access" u. A struct also has "size" t and "components" a(sut), which are names, scalars and offsets; or else
      "obstacle" s. "written" s is the type as the source has it, and "assertions" s are for engine/build/type-probe.cl.
    -->
    <method name="FindSignatures">
      <arg name="program" type="(a(ayay)uaayaay)" direction="in"/>
      <arg name="kernels" type="a(suaa{sv})" direction="out"/>
    </method>
  </interface>
</node>

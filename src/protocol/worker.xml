<node>
  <!--
    What the engine may ask of an opcl-worker. Paths and options are byte strings, since they need not be UTF-8.
    Bulk data does not travel in these calls: each side sends it beforehand under an id, as channel.h describes.
  -->
  <interface name="org.opcl.Worker">
    <!--
      The drivers of the worker's machine, none of which is loaded for this. Each has "name" s, "library" ay,
      "origin" ay (the file or variable that names it) and "simulator" b; and "failure" s if it cannot be tried.
      Where libOpenCL.so.1 is a vendor's own library, that is the first driver, and all others have a "failure".
    -->
    <method name="FindDrivers">
      <arg name="drivers" type="aa{sv}" direction="out"/>
    </method>

    <!--
      Loads one driver, once in a worker's life. Each device is its platform's number and name, and the attributes
      that planning needs. The other calls number the devices in this order.
    -->
    <method name="Load">
      <arg name="library" type="ay" direction="in"/>
      <arg name="environment" type="a{ss}" direction="in"/>
      <arg name="devices" type="a(usa{sv})" direction="out"/>
    </method>

    <!--
      Answered during a run too. Each platform has "platform" (a{sv}a{ss}), which is the values and the failed queries;
      "devices", an array of the same; and "context" likewise with "memory" a(sst), or else "context-error" s.
      "image-formats" aa{sa{ss}} has a matrix for each device. "library-file", "loader-file", "loader-name" and
      "loader-version" are s.
    -->
    <method name="Describe">
      <arg name="platforms" type="aa{sv}" direction="out"/>
    </method>

    <!--
      Makes a program or a library of the units and keeps it under the key; drops the programs that are not to be kept.
      A unit is its form (source-form.h), its name for messages, and its contents. The files are there for #include.
      The reply has "status" i, "log" ay, "ms" d and "kernels" a(sa(ssuuu)tt(ttt)tt): a name, the parameters (name,
      type, address space, access, qualifiers), the largest group, the preferred multiple, the required group, and
      local and private memory.
    -->
    <method name="Build">
      <arg name="device" type="u" direction="in"/>
      <arg name="key" type="s" direction="in"/>
      <arg name="keep" type="as" direction="in"/>
      <arg name="files" type="a(ayay)" direction="in"/>
      <arg name="folders" type="aay" direction="in"/>
      <arg name="link_real_folders" type="b" direction="in"/>
      <arg name="options" type="ay" direction="in"/>
      <arg name="units" type="a(usay)" direction="in"/>
      <arg name="as_library" type="b" direction="in"/>
      <arg name="build" type="a{sv}" direction="out"/>
    </method>

    <!--
      Sends a program's binary, in libopcl's container, under the program's key. If it is to be readable, sends the
      compiled code as text instead, in the language "ptx" or "llvm".
    -->
    <method name="Fetch">
      <arg name="program" type="s" direction="in"/>
      <arg name="readable" type="b" direction="in"/>
      <arg name="language" type="s" direction="out"/>
    </method>

    <!--
      Launches the steps on buffers that start from their inputs. Inputs that this run does not name are dropped.

      A buffer is its name, its input's id, whether it is writable, and the pattern of its guard zones (empty: none);
      then an image's channel order, channel type, width, height and depth, with 0 for what it lacks.
      A step is a kernel, its dimensions, its global size, local size and offset, whether those vary from pass to pass,
      and its arguments, each with whether it varies: "ay" a value, "u" a buffer's number, "t" bytes of local memory,
      "b" null, "(uuu)" a sampler (normalized, addressing, filter).
      What varies is in a table (see PlanStep), sent under the step's number in square brackets.
      A loop is its first step, its number of steps, after how many of them its last pass ends (0: it is whole), its
      count, and the buffers to swap, to reset and to run while.
      In a partial run, the simulator launches only the first and the last group of each step.
      A program that has global or static variables is built anew for each run, and gives the first run's buffers.
      "repeat" is a RepeatRule (repeat-rule.h) and the timeout. A repeated run has the first run's output, the
      last one's buffers, and "repeats" (uuad): the runs to warm up, a RepeatEnd, and a row of "ms" for each timed run.

      The reply has "ms" ad, "passes" a(tb) (each loop's, and whether its flags ended it),
      "upload-ms" d, "download-ms" d,
      "uploaded" t, "output" ay, "output-cut" b, "simulator" a{sv} (see Peek), "changed" au (buffers whose
      bytes were sent back under their names) and "overruns" a(ux) (a buffer, and the offset of the stray byte nearest to
      it). After a failure it has "status" i, "message" s, and if a launch failed, its "step" u and "pass" t,
      "running" b if the driver had accepted it, and "waited" d, the seconds from the last launch to the failure.
    -->
    <method name="Run">
      <arg name="program" type="s" direction="in"/>
      <arg name="buffers" type="a(ssbay(uuttt))" direction="in"/>
      <arg name="steps" type="a(su(ttt)(ttt)(ttt)ba(bv))" direction="in"/>
      <arg name="loops" type="a(uuutauauau)" direction="in"/>
      <arg name="partial" type="b" direction="in"/>
      <arg name="repeat" type="(budddd)" direction="in"/>
      <arg name="has_variables" type="b" direction="in"/>
      <arg name="result" type="a{sv}" direction="out"/>
    </method>

    <!--
      Answered during a run: what the simulator has reported so far. "reports" a(ssst(ayuuats)(ayuuats)) has one entry
      for each kind of message and place: its heading, kernel, detail and count, and two sites. A site is a file, line,
      byte column, work-item (empty: none) and instruction. "addresses" at has those of the run's buffers, and "cut" b
      tells that there were more places than are kept.
    -->
    <method name="Peek">
      <arg name="account" type="a{sv}" direction="out"/>
    </method>

    <!--
      Measures one of a device's peaks, named as in the JSON of "opcl bench". The value is 0 for what the device lacks.
      The worker then holds large buffers, and can measure no other device.
    -->
    <method name="Measure">
      <arg name="device" type="u" direction="in"/>
      <arg name="peak" type="s" direction="in"/>
      <arg name="value" type="d" direction="out"/>
      <arg name="note" type="s" direction="out"/>
    </method>

    <!--
      Facts for the Doctor; no driver is loaded. All text is made valid UTF-8, and is empty for what is not there.

      "loader" s is its path, and "loader-folder" s the folder built into it, if any; "loader-is-ocl-icd" b,
      "loader-reads-filenames" b, "can-link" b, "has-headers" b, "variables" a{ss}. "icds" a{s(bbs)} tells for each origin
      that is an .icd whether it is a file, whether it can be read, and its text; "system-icds" does so for
      /etc/OpenCL/vendors. "installed" a(ss) has the libraries of well-known drivers and the files that they lead to;
      "gpus" a(suuus) a PCI address, class, vendor, device and kernel module, or for a GPU on the chip a path, three
      zeros and the module; "has-mali-node" b; "cxx-library" s the libstdc++ that a C++ program loads;
      "denied" a(ss) a device file, and a group that may use it.
      "nvidia-module" s is the text of its version file, and "cache-obstacle" s the path that blocks PoCL's cache.
    -->
    <method name="Survey">
      <arg name="origins" type="aay" direction="in"/>
      <arg name="facts" type="a{sv}" direction="out"/>
    </method>

    <!--
      Why the dynamic linker refuses one of the libraries, which are given one a line and loaded in that order; in
      English, and empty if it takes all. The worker is then spent.
    -->
    <method name="TryLibrary">
      <arg name="library" type="ay" direction="in"/>
      <arg name="failure" type="s" direction="out"/>
    </method>

    <!--
      The names of the platforms and their devices with these drivers in one process; given none, with whatever the
      loader finds for an ordinary program. The worker is then spent.
    -->
    <method name="TryTogether">
      <arg name="libraries" type="aay" direction="in"/>
      <arg name="platforms" type="a(sas)" direction="out"/>
    </method>
  </interface>
</node>

<node>
  <!--
    What the engine may ask of "opcl relay", which starts workers on another machine. One connection serves them all.

    Before the channel opens, the relay writes a line with RELAY_GREETING, its protocol and its version, and then
    RELAY_MARK (relay.h). Afterwards both sides send beats (channel.h), and give up on a connection that falls silent.
  -->
  <interface name="org.opcl.Relay">
    <!--
      Makes a call of worker.xml, on a worker that is started when its number is first used. The relay keeps the time,
      so that a slow network does not count against a kernel.

      Bulk data is sent beforehand as parcels, under ids such as "7/". A parcel stays until it is among those to be
      forgotten. Those to be handed over reach the worker under the ids that go with them. What a job sends comes back
      before the reply, under the worker's number, a slash and its own id. A worker's death is told at once,
      by empty bytes under RELAY_OBITUARY.

      "outcome" is a RelayOutcome; the message and last words are empty unless it is a failure.
    -->
    <method name="Call">
      <arg name="worker" type="u" direction="in"/>
      <arg name="method" type="s" direction="in"/>
      <arg name="parameters" type="av" direction="in"/>
      <arg name="is_job" type="b" direction="in"/>
      <arg name="timeout" type="d" direction="in"/>
      <arg name="hand_over" type="a(us)" direction="in"/>
      <arg name="forget" type="au" direction="in"/>
      <arg name="outcome" type="u" direction="out"/>
      <arg name="reply" type="av" direction="out"/>
      <arg name="message" type="s" direction="out"/>
      <arg name="last_words" type="s" direction="out"/>
    </method>

    <!-- Ends a worker, whose number is not used again. After the reply, nothing more comes from it. -->
    <method name="End">
      <arg name="worker" type="u" direction="in"/>
    </method>
  </interface>
</node>

<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/opcl">
    <file>lesson/trial.cl</file>
    <file>run/expression.cl</file>
    <file>run/macro-probe.cl</file>
    <file>build/type-probe.cl</file>
    <file alias="probes/probe-layout.h">../protocol/probe-layout.h</file>
    <file alias="probes/arithmetic.cl">../../kernels/probes/arithmetic.cl</file>
    <file alias="probes/barriers.cl">../../kernels/probes/barriers.cl</file>
    <file alias="probes/bounds.cl">../../kernels/probes/bounds.cl</file>
    <file alias="probes/copies.cl">../../kernels/probes/copies.cl</file>
    <file alias="probes/core.cl">../../kernels/probes/core.cl</file>
    <file alias="probes/counts.cl">../../kernels/probes/counts.cl</file>
    <file alias="probes/races.cl">../../kernels/probes/races.cl</file>
    <file alias="probes/unset.cl">../../kernels/probes/unset.cl</file>
  </gresource>
</gresources>

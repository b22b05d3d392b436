<!DOCTYPE frameset SYSTEM "frameset.dtd">
<frameset>
<predicate lemma="fix">
<roleset id="fix.02" name="make whole again" vncls="45.4 -">
<roles>
  <role descr="who does it" n="0"><vnrole vncls="45.4" vntheta="Agent"/></role>
  <role descr="what is made whole" n="1"><vnrole vncls="45.4" vntheta="Patient"/></role>
</roles>
<example name="plain">
  <text>
    A neighbour fixed
    the gate.
  </text>
</example>
</roleset>
</predicate>
</frameset>

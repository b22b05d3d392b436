<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE frameset PUBLIC "-//PB//PropBank Frame v3.4 Transitional//EN" "http://127.0.0.1:9/frameset.dtd">
<frameset>
  <predicate lemma="break">
    <roleset id="break.01" name="make no longer whole">
      <aliases><alias pos="v">break</alias><alias pos="j">broken</alias></aliases>
      <roles>
        <role descr="who does it" f="PAG" n="0"/>
        <role descr="what is no longer whole" f="PPT" n="1">
          <rolelinks><rolelink class="break-45.1" resource="VerbNet" version="verbnet3.4">patient</rolelink></rolelinks>
        </role>
        <role descr="where" f="LOC" n="m"/>
      </roles>
      <example name="plain"><text>The cat broke a plate .</text></example>
    </roleset>
  </predicate>
</frameset>

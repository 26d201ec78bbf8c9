<?xml version="1.0" encoding="UTF-8"?>
<benchmark>
  <entries>
    <entry category="Food" eid="Id1" size="2">
      <modifiedtripleset>
        <mtriple>Elder_pie | country | Norway</mtriple>
        <mtriple>Elder_pie | ingredient | Rhubarb</mtriple>
      </modifiedtripleset>
      <lex>Elder pie is a dish from Norway that contains rhubarb.</lex>
      <lex>Rhubarb is an ingredient of Elder pie, which comes from Norway.</lex>
    </entry>
  </entries>
</benchmark>

<?xml version="1.0" encoding="UTF-8"?>
<organisational-specification id="house" os-version="1.1" xmlns="http://moise.sourceforge.net/os">
  <structural-specification>
    <role-definitions>
      <role id="owner"/>
      <role id="trade"/>
      <role id="mason"><extends role="trade"/></role>
      <role id="roofer"><extends role="trade"/></role>
      <role id="joiner"><extends role="trade"/></role>
      <role id="painter"><extends role="trade"/></role>
    </role-definitions>
    <group-specification id="crew">
      <roles>
        <role id="owner" min="1" max="1"/>
        <role id="mason" min="1" max="1"/>
        <role id="roofer" min="1" max="1"/>
        <role id="joiner" min="1" max="1"/>
        <role id="painter" min="1" max="1"/>
      </roles>
      <links>
        <link from="owner" to="trade" type="authority"/>
      </links>
      <formation-constraints>
        <compatibility from="trade" to="trade"/>
      </formation-constraints>
    </group-specification>
  </structural-specification>

  <functional-specification>
    <scheme id="construction">
      <goal id="move_in">
        <plan operator="sequence">
          <goal id="foundation" ttf="2 days"/>
          <goal id="walls" ttf="5 days"/>
          <goal id="weatherproof">
            <plan operator="parallel">
              <goal id="roof" ttf="3 days"/>
              <goal id="windows" ttf="2 days"/>
              <goal id="doors" ttf="2 days"/>
            </plan>
          </goal>
          <goal id="paint" ttf="2 days"/>
        </plan>
      </goal>
      <mission id="overseeing" min="1" max="1"><goal id="move_in"/></mission>
      <mission id="masonry" min="1" max="1"><goal id="foundation"/><goal id="walls"/></mission>
      <mission id="roofing" min="1" max="1"><goal id="roof"/></mission>
      <mission id="joinery" min="1" max="1"><goal id="windows"/><goal id="doors"/></mission>
      <mission id="painting" min="1" max="1"><goal id="paint"/></mission>
    </scheme>
  </functional-specification>

  <normative-specification>
    <norm id="n1" type="obligation" role="owner" mission="overseeing" time-constraint="1 hour"/>
    <norm id="n2" type="obligation" role="mason" mission="masonry" time-constraint="1 hour"/>
    <norm id="n3" type="obligation" role="roofer" mission="roofing" time-constraint="1 hour"/>
    <norm id="n4" type="obligation" role="joiner" mission="joinery" time-constraint="1 hour"/>
    <norm id="n5" type="obligation" role="painter" mission="painting" time-constraint="1 hour"/>
  </normative-specification>
</organisational-specification>

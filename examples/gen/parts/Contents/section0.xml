<?xml version="1.0" encoding="UTF-8" standalone="yes" ?>
<hs:sec xmlns:hs="http://www.hancom.co.kr/hwpml/2011/section"
  xmlns:hp="http://www.hancom.co.kr/hwpml/2011/paragraph"
  xmlns:hc="http://www.hancom.co.kr/hwpml/2011/core">
  {{range $i, $_ := .Paragraphs}}
    <hp:p {{template "paragraph attributes" .}}>
      {{if eq $i 0}}{{template "page"}}{{end}}
      {{template "runs" .}}
    </hp:p>
  {{end}}
</hs:sec>

{{define "paragraph attributes"}}id="0" paraPrIDRef="{{.Para}}" styleIDRef="0"
  pageBreak="0" columnBreak="0" merged="0"{{end}}

{{define "runs"}}
  {{if .Table}}
    <hp:run charPrIDRef="{{.Char}}">{{template "table" .Table}}<hp:t/></hp:run>
  {{else if .Field}}
    {{template "field" .}}
  {{else if .Text}}
    <hp:run charPrIDRef="{{.Char}}"><hp:t>{{html .Text}}</hp:t></hp:run>
  {{else}}
    <hp:run charPrIDRef="{{.Char}}"/>
  {{end}}
{{end}}

{{define "page"}}
  <hp:run charPrIDRef="0">
    <hp:secPr id="" textDirection="HORIZONTAL" spaceColumns="1134" tabStop="8000" outlineShapeIDRef="0"
      memoShapeIDRef="0" textVerticalWidthHead="0" masterPageCnt="0">
      <hp:grid lineGrid="0" charGrid="0" wonggojiFormat="0"/>
      <hp:startNum pageStartsOn="BOTH" page="0" pic="0" tbl="0" equation="0"/>
      <hp:visibility hideFirstHeader="0" hideFirstFooter="0" hideFirstMasterPage="0" border="SHOW_ALL"
        fill="SHOW_ALL" hideFirstPageNum="0" hideFirstEmptyLine="0" showLineNumber="0"/>
      <hp:lineNumberShape restartType="0" countBy="0" distance="0" startNumber="0"/>
      <hp:pagePr landscape="WIDELY" width="59528" height="84188" gutterType="LEFT_ONLY">
        <hp:margin header="0" footer="0" gutter="0" left="5760" right="5760" top="5669" bottom="4252"/>
      </hp:pagePr>
      <hp:footNotePr>{{template "notes" "EACH_COLUMN"}}</hp:footNotePr>
      <hp:endNotePr>{{template "notes" "END_OF_DOCUMENT"}}</hp:endNotePr>
      {{range words "BOTH EVEN ODD"}}
        <hp:pageBorderFill type="{{.}}" borderFillIDRef="1" textBorder="PAPER" headerInside="0"
          footerInside="0" fillArea="PAPER">
          <hp:offset left="1417" right="1417" top="1417" bottom="1417"/>
        </hp:pageBorderFill>
      {{end}}
    </hp:secPr>
    <hp:ctrl><hp:colPr id="" type="NEWSPAPER" layout="LEFT" colCount="1" sameSz="1" sameGap="0"/></hp:ctrl>
  </hp:run>
{{end}}

{{define "notes"}}
  <hp:autoNumFormat type="DIGIT" userChar="" prefixChar="" suffixChar=")" supscript="0"/>
  <hp:noteLine length="-1" type="SOLID" width="0.12 mm" color="#000000"/>
  <hp:noteSpacing betweenNotes="283" belowLine="567" aboveLine="850"/>
  <hp:numbering type="CONTINUOUS" newNum="1"/>
  <hp:placement place="{{.}}" beneathText="0"/>
{{end}}

{{define "table"}}
  <hp:tbl id="{{.ID}}" zOrder="0" numberingType="TABLE" textWrap="TOP_AND_BOTTOM" textFlow="BOTH_SIDES"
    lock="0" dropcapstyle="None" pageBreak="CELL" repeatHeader="1" rowCnt="{{len .Rows}}"
    colCnt="{{.Columns}}" cellSpacing="0" borderFillIDRef="2" noAdjust="0">
    <hp:sz width="{{.Width}}" widthRelTo="ABSOLUTE" height="{{.Height}}" heightRelTo="ABSOLUTE" protect="0"/>
    <hp:pos treatAsChar="1" affectLSpacing="0" flowWithText="1" allowOverlap="0" holdAnchorAndSO="0"
      vertRelTo="PARA" horzRelTo="PARA" vertAlign="TOP" horzAlign="LEFT" vertOffset="0" horzOffset="0"/>
    <hp:outMargin left="0" right="0" top="0" bottom="0"/>
    <hp:inMargin left="510" right="510" top="141" bottom="141"/>
    {{range .Rows}}
      <hp:tr>{{range .}}{{template "cell" .}}{{end}}</hp:tr>
    {{end}}
  </hp:tbl>
{{end}}

{{define "cell"}}
  <hp:tc name="" header="0" hasMargin="0" protect="0" editable="0" dirty="0" borderFillIDRef="{{.Fill}}">
    <hp:subList id="" textDirection="HORIZONTAL" lineWrap="BREAK" vertAlign="CENTER" linkListIDRef="0"
      linkListNextIDRef="0" textWidth="0" textHeight="0" hasTextRef="0" hasNumRef="0">
      {{range .Paragraphs}}
        <hp:p {{template "paragraph attributes" .}}>{{template "runs" .}}</hp:p>
      {{end}}
    </hp:subList>
    <hp:cellAddr colAddr="{{.Col}}" rowAddr="{{.Row}}"/>
    <hp:cellSpan colSpan="{{.ColSpan}}" rowSpan="{{.RowSpan}}"/>
    <hp:cellSz width="{{.Width}}" height="{{.Height}}"/>
    <hp:cellMargin left="510" right="510" top="141" bottom="141"/>
  </hp:tc>
{{end}}

{{/* The id is fixed because the form has one field. fieldid names the type: click-here. */}}
{{define "field"}}
  <hp:run charPrIDRef="{{.Char}}">
    <hp:ctrl>
      <hp:fieldBegin id="2000" type="CLICK_HERE" name="{{html .Field.Name}}" editable="1" dirty="0"
        zorder="-1" fieldid="627272811">
        <hp:parameters cnt="3" name="">
          <hp:integerParam name="Prop">9</hp:integerParam>
          <hp:stringParam name="Command" xml:space="preserve">{{html .Field.Command}}</hp:stringParam>
          <hp:stringParam name="Direction">{{html .Field.Guide}}</hp:stringParam>
        </hp:parameters>
      </hp:fieldBegin>
    </hp:ctrl>
  </hp:run>
  <hp:run charPrIDRef="{{.Field.GuideChar}}"><hp:t>{{html .Field.Guide}}</hp:t></hp:run>
  <hp:run charPrIDRef="{{.Char}}">
    <hp:ctrl><hp:fieldEnd beginIDRef="2000" fieldid="627272811"/></hp:ctrl><hp:t/>
  </hp:run>
{{end}}

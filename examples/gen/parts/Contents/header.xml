<?xml version="1.0" encoding="UTF-8" standalone="yes" ?>
<hh:head xmlns:hh="http://www.hancom.co.kr/hwpml/2011/head"
  xmlns:hp="http://www.hancom.co.kr/hwpml/2011/paragraph"
  xmlns:hc="http://www.hancom.co.kr/hwpml/2011/core"
  xmlns:hwpunitchar="http://www.hancom.co.kr/hwpml/2016/HwpUnitChar" version="1.4" secCnt="1">
  <hh:beginNum page="1" footnote="1" endnote="1" pic="1" tbl="1" equation="1"/>
  <hh:refList>
    <hh:fontfaces itemCnt="7">
      {{range words "HANGUL LATIN HANJA JAPANESE OTHER SYMBOL USER"}}
        <hh:fontface lang="{{.}}" fontCnt="1">
          <hh:font id="0" face="맑은 고딕" type="TTF" isEmbedded="0"/>
        </hh:fontface>
      {{end}}
    </hh:fontfaces>
    <hh:borderFills itemCnt="{{len .Fills}}">
      {{range $id, $fill := .Fills}}
        <hh:borderFill id="{{$id}}" threeD="0" shadow="0" centerLine="NONE" breakCellSeparateLine="0">
          <hh:slash type="NONE" Crooked="0" isCounter="0"/>
          <hh:backSlash type="NONE" Crooked="0" isCounter="0"/>
          {{range words "left right top bottom"}}
            <hh:{{.}}Border type="{{$fill.Line}}" width="0.12 mm" color="#595959"/>
          {{end}}
          <hh:diagonal type="SOLID" width="0.1 mm" color="#000000"/>
          {{with .Shade}}
            <hc:fillBrush><hc:winBrush faceColor="{{.}}" hatchColor="#000000" alpha="0"/></hc:fillBrush>
          {{end}}
        </hh:borderFill>
      {{end}}
    </hh:borderFills>
    <hh:charProperties itemCnt="{{len .CharShapes}}">
      {{range $id, $_ := .CharShapes}}
        <hh:charPr id="{{$id}}" height="{{.Size}}" textColor="{{.Color}}" shadeColor="none"
          useFontSpace="0" useKerning="0" symMark="NONE" borderFillIDRef="1">
          <hh:fontRef {{template "scripts" 0}}/>
          <hh:ratio {{template "scripts" 100}}/>
          <hh:spacing {{template "scripts" 0}}/>
          <hh:relSz {{template "scripts" 100}}/>
          <hh:offset {{template "scripts" 0}}/>
          {{if .Italic}}<hh:italic/>{{end}}
          {{if .Bold}}<hh:bold/>{{end}}
          <hh:underline type="NONE" shape="SOLID" color="#000000"/>
          <hh:strikeout shape="NONE" color="#000000"/>
          <hh:outline type="NONE"/>
          <hh:shadow type="NONE" color="#B2B2B2" offsetX="10" offsetY="10"/>
        </hh:charPr>
      {{end}}
    </hh:charProperties>
    <hh:tabProperties itemCnt="1">
      <hh:tabPr id="0" autoTabLeft="0" autoTabRight="0"/>
    </hh:tabProperties>
    <hh:paraProperties itemCnt="{{len .ParaShapes}}">
      {{range $id, $_ := .ParaShapes}}
        <hh:paraPr id="{{$id}}" tabPrIDRef="0" condense="0" fontLineHeight="0" snapToGrid="1"
          suppressLineNumbers="0" checked="0">
          <hh:align horizontal="{{.Align}}" vertical="BASELINE"/>
          <hh:heading type="NONE" idRef="0" level="0"/>
          <hh:breakSetting breakLatinWord="KEEP_WORD" breakNonLatinWord="BREAK_WORD" widowOrphan="0"
            keepWithNext="0" keepLines="0" pageBreakBefore="0" lineWrap="BREAK"/>
          <hh:autoSpacing eAsianEng="0" eAsianNum="0"/>
          <hp:switch>
            <hp:case hp:required-namespace="http://www.hancom.co.kr/hwpml/2016/HwpUnitChar">
              {{template "spacing" .}}
            </hp:case>
            <hp:default>{{template "spacing" .Doubled}}</hp:default>
          </hp:switch>
          <hh:border borderFillIDRef="1" offsetLeft="0" offsetRight="0" offsetTop="0" offsetBottom="0"
            connect="0" ignoreMargin="0"/>
        </hh:paraPr>
      {{end}}
    </hh:paraProperties>
    <hh:styles itemCnt="1">
      <hh:style id="0" type="PARA" name="바탕글" engName="Normal" paraPrIDRef="0" charPrIDRef="0"
        nextStyleIDRef="0" langID="1042" lockForm="0"/>
    </hh:styles>
  </hh:refList>
  <hh:compatibleDocument targetProgram="HWP201X"><hh:layoutCompatibility/></hh:compatibleDocument>
  <hh:docOption><hh:linkinfo path="" pageInherit="0" footnoteInherit="0"/></hh:docOption>
</hh:head>

{{define "scripts"}}hangul="{{.}}" latin="{{.}}" hanja="{{.}}" japanese="{{.}}"
  other="{{.}}" symbol="{{.}}" user="{{.}}"{{end}}

{{define "spacing"}}
  <hh:margin>
    <hc:intent value="0" unit="HWPUNIT"/>
    <hc:left value="0" unit="HWPUNIT"/>
    <hc:right value="0" unit="HWPUNIT"/>
    <hc:prev value="{{.Before}}" unit="HWPUNIT"/>
    <hc:next value="0" unit="HWPUNIT"/>
  </hh:margin>
  <hh:lineSpacing type="PERCENT" value="150" unit="HWPUNIT"/>
{{end}}

package sketch

import (
	"archive/zip"
	"bytes"
	"text/template"
)

// parts holds as much of the format as package hwp reads. Other programs want more.
var parts = template.Must(template.New("").Parse(`
{{- define "mimetype"}}application/hwp+zip{{end}}

{{- define "Contents/header.xml"}}<hh:head xmlns:hh="h" xmlns:hc="c"><hh:refList>
<hh:borderFills>
<hh:borderFill id="1">{{template "borders"}}</hh:borderFill>
<hh:borderFill id="2">{{template "borders"}}<hc:fillBrush><hc:winBrush faceColor="#E0E0E0"/></hc:fillBrush></hh:borderFill>
</hh:borderFills>
<hh:charProperties itemCnt="3">
<hh:charPr id="0" height="1000" textColor="#000000"></hh:charPr>
<hh:charPr id="1" height="1000" textColor="#0000FF"><hh:italic/></hh:charPr>
<hh:charPr id="2" height="1800" textColor="#000000"><hh:bold/></hh:charPr>
</hh:charProperties>
<hh:paraProperties>
<hh:paraPr id="0"><hh:align horizontal="JUSTIFY"/><hh:lineSpacing type="PERCENT" value="130"/></hh:paraPr>
<hh:paraPr id="1"><hh:align horizontal="CENTER"/><hh:lineSpacing type="PERCENT" value="130"/></hh:paraPr>
</hh:paraProperties>
</hh:refList></hh:head>{{end}}

{{- define "borders"}}<hh:leftBorder type="SOLID"/><hh:rightBorder type="SOLID"/><hh:topBorder type="SOLID"/><hh:bottomBorder type="SOLID"/>{{end}}

{{- define "Contents/section0.xml"}}<hs:sec xmlns:hs="s" xmlns:hp="p">
<hp:p paraPrIDRef="0"><hp:run charPrIDRef="0"><hp:secPr>
<hp:pagePr landscape="WIDELY" width="59528" height="84188"><hp:margin left="5700" right="5700" top="5700" bottom="5700"/></hp:pagePr>
</hp:secPr></hp:run></hp:p>
{{template "paragraphs" .}}</hs:sec>{{end}}

{{- define "paragraphs"}}{{range .}}
<hp:p id="0" paraPrIDRef="{{.Align}}" pageBreak="{{if .PageBreak}}1{{else}}0{{end}}"><hp:run charPrIDRef="{{.Ink}}">
{{- with .Table}}{{template "table" .}}{{end}}<hp:t>{{html .Text}}</hp:t></hp:run></hp:p>{{end}}{{end}}

{{- define "table"}}<hp:tbl pageBreak="CELL" rowCnt="{{len .Rows}}" colCnt="{{.Cols}}">
<hp:sz width="{{.Width}}" height="0"/><hp:pos treatAsChar="0"/><hp:inMargin left="141" right="141" top="141" bottom="141"/>
{{range .Rows}}<hp:tr>{{range .}}<hp:tc borderFillIDRef="{{if .Shaded}}2{{else}}1{{end}}">
<hp:subList lineWrap="BREAK">{{template "paragraphs" .Paragraphs}}</hp:subList>
<hp:cellAddr colAddr="{{.Col}}" rowAddr="{{.Row}}"/><hp:cellSpan colSpan="{{.ColSpan}}" rowSpan="{{.RowSpan}}"/>
<hp:cellSz width="{{.Width}}" height="{{.Height}}"/></hp:tc>{{end}}</hp:tr>{{end}}</hp:tbl>{{end}}`))

// pack panics on failure, which only a slip in the templates can cause.
func pack(body []paragraph) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range []string{"mimetype", "Contents/header.xml", "Contents/section0.xml"} {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			err = parts.ExecuteTemplate(entry, name, body)
		}
		if err != nil {
			panic(err)
		}
	}
	if err := archive.Close(); err != nil {
		panic(err)
	}
	return out.Bytes()
}

package preview

import (
	"fmt"
	"strings"

	"github.com/seogi/seogi/hwp"
)

func floating(o hwp.Object) string { return "floating" + when(o.Wrap == hwp.WrapBehind, " behind") }

// overlays draws the objects that take no room, from the top of the paragraph
// that comes next.
func (p *painter) overlays(objects []hwp.Object) {
	for _, o := range objects {
		p.out.WriteString(`<div class="anchor">`)
		p.object(o, floating(o), "left:"+px(o.X), "top:"+px(o.Y))
		p.out.WriteString("</div>")
	}
}

// inText returns an object's position from the text area and the flow of text.
func (p *painter) inText(o hwp.Object) (x, y int) {
	if o.OnPaper {
		return o.X - p.setup.Left, o.Margins.Top
	}
	return o.X, max(o.Y, 0)
}

// beside draws an object that text flows around.
func (p *painter) beside(o hwp.Object, host *hwp.Paragraph) {
	x, y := p.inText(o)
	if right := host.Width() - x - o.Width; right < x {
		p.object(o, "", "float:right", "margin:"+px(y, right, o.Margins.Bottom, o.Margins.Left))
	} else {
		p.object(o, "", "float:left", "margin:"+px(y, o.Margins.Right, o.Margins.Bottom, x))
	}
}

// block draws an object that takes the whole width. A table of the body is cut
// where its rows turn the page.
func (p *painter) block(o hwp.Object, host *hwp.Paragraph) {
	x, y := p.inText(o)
	place := "clear:both;margin:" + px(y, 0, o.Margins.Bottom, x)
	if o.Table == nil || host.Host() != nil {
		p.object(o, "", place)
		return
	}
	g := newGrid(o.Table)
	for from := 0; from < len(g.rows); {
		to := g.pageEnd(from)
		p.turnTo(g.page(from))
		p.printf(`<div class="object %s">`, p.classes.of(place, "width:"+px(g.width())))
		p.caption(o, from == 0 && o.CaptionAbove)
		p.table(g, from, to)
		p.caption(o, to == len(g.rows) && !o.CaptionAbove)
		p.out.WriteString("</div>")
		from = to
	}
}

// object draws an object whole, with a class and declarations that place it.
func (p *painter) object(o hwp.Object, class string, place ...string) {
	var g *grid
	if o.Table != nil {
		g = newGrid(o.Table)
		o.Width = g.width()
	}
	p.printf(`<div class="object %s %s">`, class, p.classes.of(append(place, "width:"+px(o.Width))...))
	p.caption(o, o.CaptionAbove)
	if g != nil {
		p.table(g, 0, len(g.rows))
	} else {
		p.printf(`<div class="drawing %s">`, p.classes.of("height:"+px(o.Height)))
		for _, figure := range o.Figures {
			p.figure(figure)
		}
		p.out.WriteString("</div>")
	}
	p.caption(o, !o.CaptionAbove)
	p.out.WriteString("</div>")
}

func (p *painter) caption(o hwp.Object, here bool) {
	if here {
		p.list(o.Caption)
	}
}

var flexAligns = map[hwp.VerticalAlign]string{hwp.Middle: "justify-content:center", hwp.Bottom: "justify-content:flex-end"}

func (p *painter) figure(f hwp.Figure) {
	frame := fmt.Sprintf("left:%s;top:%s;width:%s;height:%s", px(f.X), px(f.Y), px(f.Width), px(f.Height))
	look := ""
	switch {
	case f.Image != nil:
		p.picture(f, frame)
		return
	case f.Points != nil:
		p.polygon(f)
	default:
		look = strings.Join([]string{border("border", f.Line), when(f.Filled, "background:"+rgb(f.Fill)), when(f.Round, "border-radius:50%")}, ";")
	}
	pad := f.Padding
	p.printf(`<div class="figure %s">`,
		p.classes.of(frame, look, flexAligns[f.VerticalAlign], when(f.Text != nil, "padding:"+px(pad.Top, pad.Right, pad.Bottom, pad.Left))))
	p.list(f.Text)
	p.out.WriteString("</div>")
}

func (p *painter) picture(f hwp.Figure, frame string) {
	class := p.classes.image(f.Image)
	if class == "" {
		class = "lost"
	}
	// A percentage of background-position is a share of all that is cut off.
	along := func(before, after float64) (size, position string) {
		return number(100/(1-before-after)) + "%", number(100*before/max(before+after, 1e-9)) + "%"
	}
	width, x := along(f.Crop.Left, f.Crop.Right)
	height, y := along(f.Crop.Top, f.Crop.Bottom)
	// On white paper, a paler picture is one that lets the paper through.
	strength := float64(100+min(f.Contrast, 0)) / 100 * float64(120-max(f.Brightness, 0)) / 120
	tone := when(strength < 1, "opacity:"+number(max(strength, 0.1))) + when(f.Grey, ";filter:grayscale(1)")
	p.printf(`<div class="figure %s %s" role="img" aria-label="%s"></div>`,
		class, p.classes.of(frame, tone, "background-size:"+width+" "+height, "background-position:"+x+" "+y), p.lang.Text("Picture", "그림"))
}

func (p *painter) polygon(f hwp.Figure) {
	points := make([]string, len(f.Points))
	for i, point := range f.Points {
		points[i] = number(float64(point.X)/unitsPerPixel) + "," + number(float64(point.Y)/unitsPerPixel)
	}
	fill := "none"
	if f.Filled {
		fill = rgb(f.Fill)
	}
	p.printf(`<svg aria-hidden="true"><polyline points="%s" fill="%s" stroke="%s" stroke-width="%d"%s/></svg>`,
		strings.Join(points, " "), fill, rgb(f.Line.Color), lineWidth(f.Line),
		when(f.Line.Style == hwp.Dashed || f.Line.Style == hwp.Dotted, ` stroke-dasharray="3 2"`))
}

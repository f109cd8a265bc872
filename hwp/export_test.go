package hwp

// Rewrite has Bytes write every section out of the model, as it does after an
// edit. If paragraphs is set, their text is written from the model too.
func (d *Document) Rewrite(paragraphs bool) {
	for m := range d.handles.paragraphs {
		m.List.Section.Changed, m.Edited = true, paragraphs
	}
}

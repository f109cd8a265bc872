package hwp

// Rewrite has Bytes write every section out of the model, as it does after an
// edit. If paragraphs is set, their text is written from the model too.
func (d *Document) Rewrite(paragraphs bool) {
	for _, place := range d.places {
		for _, p := range place.Paragraphs() {
			p.model.List.Section.Changed, p.model.Edited = true, paragraphs
		}
	}
}

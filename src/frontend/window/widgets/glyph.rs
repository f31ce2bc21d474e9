//! Text that is fitted to its node: centred in it, or stretched to fill it. A rectangle is `■`.

use std::borrow::Cow;

use bevy::{
    math::Affine2,
    prelude::*,
    text::{FontHinting, FontSmoothing, TextLayoutInfo},
    ui::{UiSystems, widget::text_system},
};

use crate::frontend::window::state::{
    font::{Faces, FontStep},
    sets::Showing,
    style::Style,
};

/// The font size at which `■` ends exactly on pixel boundaries. Drawn without smoothing, it then
/// has sharp edges however far it is stretched.
const BLOCK_SIZE: f32 = 23.2;

#[derive(Component, Debug, Clone, PartialEq)]
#[require(Text, TextLayout = TextLayout::no_wrap(), Pickable = Pickable::IGNORE)]
pub(crate) enum Glyph {
    Block,
    Stretched(&'static str),
    /// Text whose visible shape is centred in the node. `size` is the font size in physical pixels.
    Centred {
        text: Cow<'static, str>,
        size: f32,
        is_bold: bool,
    },
    /// Text that is centred by its line box and not its shape, so that neighbours share a baseline.
    Label {
        text: String,
        font: FontStep,
        is_bold: bool,
    },
}

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, write_text.in_set(Showing::Glyphs))
        .add_systems(PostUpdate, fit_to_node.in_set(UiSystems::PostLayout).after(text_system));
}

/// Sets the text and the font of each glyph that has changed. [`fit_to_node`] scales it afterwards,
/// so a glyph that will be stretched is drawn in the largest font, to stay sharp.
fn write_text(
    mut glyphs: Query<(Ref<Glyph>, &mut Text, &mut TextFont, &mut FontHinting)>,
    faces: Res<Faces>,
    style: Res<Style>,
) {
    for (glyph, mut text, mut text_font, mut hinting) in &mut glyphs {
        if !glyph.is_changed() && !style.is_changed() {
            continue;
        }
        let (characters, font, is_bold) = match &*glyph {
            Glyph::Block => ("■", FontStep::LARGEST, false),
            Glyph::Stretched(text) => (*text, FontStep::LARGEST, false),
            Glyph::Centred { text, size, is_bold } => {
                (&**text, FontStep::scaled_to(*size).0, *is_bold)
            }
            Glyph::Label { text, font, is_bold } => (&**text, *font, *is_bold),
        };
        characters.clone_into(&mut text.0);
        *hinting = font.hinting();
        *text_font = match *glyph {
            Glyph::Block => faces
                .text_font(BLOCK_SIZE, false, style.scale)
                .with_font_smoothing(FontSmoothing::None),
            _ => faces.text_font(font.size(), is_bold, style.scale),
        };
    }
}

/// Scales and moves each glyph to fit its node. The sizes of both are known only after Bevy's
/// layout, so this adjusts the global transform that the layout has just computed, in every frame.
/// Setting a `UiTransform` would take effect a frame late.
fn fit_to_node(
    mut glyphs: Query<(&Glyph, &ComputedNode, &TextLayoutInfo, &mut UiGlobalTransform)>,
) {
    for (glyph, node, layout, mut transform) in &mut glyphs {
        let boxes = layout
            .glyphs
            .iter()
            .map(|part| Rect::from_center_size(part.position, part.atlas_info.rect.size()));
        // The box around all that is visible of the text. Blank text has none, and is left alone.
        let Some(mut bounds) =
            boxes.filter(|part| !part.is_empty()).reduce(|all, part| all.union(part))
        else {
            continue;
        };
        let scale = match glyph {
            Glyph::Block | Glyph::Stretched(_) => node.size() / bounds.size(),
            Glyph::Centred { size, .. } => Vec2::splat(FontStep::scaled_to(*size).1),
            Glyph::Label { .. } => {
                // A label is centred by its whole line box, and is not scaled.
                bounds = Rect::from_corners(Vec2::ZERO, layout.size * layout.scale_factor);
                Vec2::ONE
            }
        };
        let to_middle = Affine2::from_translation(node.size() / 2.0 - bounds.center());
        let mut fitted = transform.affine() * Affine2::from_scale(scale) * to_middle;
        // Text at its own size is sharp only on whole pixels.
        if fitted.matrix2 == Mat2::IDENTITY {
            let corner = fitted.translation - node.size() / 2.0;
            fitted.translation += corner.round() - corner;
        }
        *transform = fitted.into();
    }
}

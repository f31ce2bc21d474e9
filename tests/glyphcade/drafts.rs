//! Unsaved work in the editor.

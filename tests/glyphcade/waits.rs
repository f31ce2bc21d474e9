//! Long work in the console.

//! The checker and lowering. What programs compute is tested in `tests/programs/language`.

mod limits;
mod rejects;
mod requests;

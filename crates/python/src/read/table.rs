//! Tables, handed over by Arrow's C interfaces.

use arrow_array::ffi::{FFI_ArrowSchema, to_ffi};
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{Array, RecordBatch, RecordBatchIterator, StructArray};
use arrow_schema::{ArrowError, SchemaRef};
use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use rookroll_query::table::{Table, Unit};

use super::columns::{Batch, Columns, schema};
use super::feed::Feed;
use super::{Query, Source};
use crate::errors::{ArgumentError, BytesWanted, PgnError, PgnWarning, about, argument};
use crate::values::positive;

type Capsule<'py> = Bound<'py, PyCapsule>;

fn internal(error: ArrowError) -> PyErr {
    PyRuntimeError::new_err(error.to_string())
}

pub(crate) const HOW_TO_PASS_OVER: &str = r#"To pass over faulty games, give errors="warn" or errors="skip"."#;

/// Does what a feed asks for by an exception, or gives that back. A file is read on a thread with no Rust on its stack.
fn attend_to(py: Python<'_>, error: PyErr) -> PyResult<()> {
    if error.is_instance_of::<BytesWanted>(py) {
        let (serve, reply): (Bound<'_, PyAny>, Bound<'_, PyAny>) = error.value(py).getattr("args")?.extract()?;
        py.import("_thread")?.call_method1("start_new_thread", (serve, (reply,))).map(drop)
    } else if error.is_instance_of::<PgnWarning>(py) {
        py.import("warnings")?.call_method1("warn", (error.value(py),)).map(drop)
    } else {
        Err(error)
    }
}

/// An exception as a stream can carry it: a kind and a text.
fn for_stream(py: Python<'_>, error: PyErr) -> ArrowError {
    // The text becomes a C string.
    let mut text = error.to_string().replace('\0', "");
    if error.is_instance_of::<PgnError>(py) && error.value(py).getattr("game").is_ok_and(|game| !game.is_none()) {
        text = format!("{text}\n{HOW_TO_PASS_OVER}");
    }
    if error.is_instance_of::<PyKeyboardInterrupt>(py) {
        // The consumer would swallow Ctrl-C, so it is pressed again, for when Python next runs.
        drop(py.import("_thread").and_then(|thread| thread.call_method0("interrupt_main")));
    }
    if error.is_instance_of::<PyOSError>(py) {
        ArrowError::IoError(text, error.into())
    } else {
        ArrowError::ParseError(text)
    }
}

/// The columns of a table, and the size of its batches.
#[pyclass(frozen, module = "rookroll._native")]
pub(crate) struct TablePlan {
    table: Table,
    schema: SchemaRef,
    batch_size: usize,
}

impl TablePlan {
    fn feed(&self, sources: Vec<Source>, query: &Query) -> PyResult<Feed<Batch>> {
        let table = self.table.clone();
        let columns = Columns::new(self.schema.clone(), self.batch_size);
        Feed::start(sources, query, |search| self.table.prepare(search), move |game| table.rows(&game), columns)
    }
}

#[pymethods]
impl TablePlan {
    #[new]
    fn new(rows: &str, columns: Option<Vec<String>>, batch_size: i64) -> PyResult<Self> {
        let unit = match rows {
            "games" => Unit::Game,
            "moves" => Unit::Move,
            _ => return Err(about::<ArgumentError>(rows, "rows is games or moves")),
        };
        let table = match columns {
            Some(names) if names.iter().any(|name| name.contains('\0')) => return Err(argument("no column has a NUL")),
            Some(names) => Table::with_columns(unit, names.iter().map(String::as_str)).map_err(argument)?,
            None => Table::new(unit),
        };
        Ok(Self { schema: schema(&table), table, batch_size: positive("batch_size", batch_size)? })
    }

    fn names(&self) -> Vec<&str> {
        self.table.columns().iter().map(|column| column.name()).collect()
    }

    fn schema<'py>(&self, py: Python<'py>) -> PyResult<Capsule<'py>> {
        PyCapsule::new_with_value(py, FFI_ArrowSchema::try_from(&*self.schema).map_err(internal)?, c"arrow_schema")
    }

    fn stream<'py>(&self, py: Python<'py>, sources: Vec<Source>, query: &Query) -> PyResult<Capsule<'py>> {
        let mut feed = self.feed(sources, query)?;
        // On a consumer's own thread no signal is heard, and it can only give up between two batches.
        let empty = RecordBatch::new_empty(self.schema.clone());
        let idle = move || Some(Ok(empty.clone()));
        let mut next = move |py: Python<'_>| {
            loop {
                match feed.next_or(py, &idle).map_err(|error| attend_to(py, error)) {
                    Ok(batch) => return batch,
                    Err(Ok(())) => {}
                    Err(Err(error)) => return Some(Err(for_stream(py, error))),
                }
            }
        };
        let batches = std::iter::from_fn(move || Python::try_attach(&mut next).flatten());
        let reader = RecordBatchIterator::new(batches, self.schema.clone());
        PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(reader)), c"arrow_array_stream")
    }

    fn batches(&self, sources: Vec<Source>, query: &Query) -> PyResult<TableFeed> {
        self.feed(sources, query).map(TableFeed)
    }
}

/// Batches one by one, so that an exception keeps its class.
#[pyclass(module = "rookroll._native")]
pub(crate) struct TableFeed(Feed<Batch>);

#[pymethods]
impl TableFeed {
    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<ArrowBatch>> {
        self.0.next(py)?.map(|batch| batch.map(ArrowBatch).map_err(internal)).transpose()
    }
}

#[pyclass(frozen, module = "rookroll._native")]
pub(crate) struct ArrowBatch(RecordBatch);

#[pymethods]
impl ArrowBatch {
    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Bound<'py, PyAny>>,
    ) -> PyResult<(Capsule<'py>, Capsule<'py>)> {
        // The protocol lets a producer keep to its own schema.
        drop(requested_schema);
        let (array, schema) = to_ffi(&StructArray::from(self.0.clone()).into_data()).map_err(internal)?;
        let schema = PyCapsule::new_with_value(py, schema, c"arrow_schema")?;
        Ok((schema, PyCapsule::new_with_value(py, array, c"arrow_array")?))
    }
}

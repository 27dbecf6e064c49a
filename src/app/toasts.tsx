import { useEffect, type ReactElement } from 'react';
import { useDispatch, useSelector } from 'react-redux';
import { hideToast, selectToasts, type Toast } from '#src/lib/feedback.ts';

const TOAST_MS = 3000;

function ToastMessage({ id, text }: Toast): ReactElement {
  const dispatch = useDispatch();
  useEffect(() => {
    const timer = setTimeout(() => dispatch(hideToast(id)), TOAST_MS);
    return () => clearTimeout(timer);
  }, [dispatch, id]);
  return (
    <span className="animate-rise rounded-xl bg-ink px-4 py-3 text-sm font-medium text-page shadow-lg">
      {text}
    </span>
  );
}

export function Toasts(): ReactElement {
  const toasts = useSelector(selectToasts);
  return (
    <output className="pointer-events-none fixed inset-x-4 bottom-[calc(var(--tabs)+1rem)] z-40 flex flex-col items-center gap-2">
      {toasts.map((toast) => (
        <ToastMessage key={toast.id} {...toast} />
      ))}
    </output>
  );
}
